import { ToolError } from "../../../core/errors.ts";
import { latin1 } from "../encodings/bytes.ts";
import { readBmff } from "./bmff.ts";
import { readGif } from "./gif.ts";
import { readJpeg } from "./jpeg.ts";
import { readPng } from "./png.ts";
import { type ByteSource, limitedReader, type Metadata, type Reader } from "./reader.ts";
import { readSvg } from "./svg.ts";
import { readTiff } from "./tiff.ts";
import { readWebp } from "./webp.ts";

/** An SVG may open with a long licence comment. */
const SNIFFED_BYTES = 8192;

/** By first bytes, since servers give wrong types. */
const FORMATS: [RegExp, string, (reader: Reader) => Promise<Metadata>][] = [
  [/^\xff\xd8\xff/, "jpeg", readJpeg],
  [/^\x89PNG/, "png", readPng],
  [/^RIFF.{4}WEBP/s, "webp", readWebp],
  [/^GIF8[79]a/, "gif", readGif],
  [/^(II[*+]\0|MM\0[*+])/, "tiff", readTiff],
  [/^.{4}ftyp(.{4}){0,8}?avi[fs]/s, "avif", readBmff],
  [/^.{4}ftyp(.{4}){0,8}?he[iv][cxms]/s, "heic", readBmff],
  [/^.{4}ftyp(.{4}){0,8}?m[is]f1/s, "heif", readBmff],
  [/^(\xef\xbb\xbf)?\s*(?=<)((?!<html|<!doctype html|<body).)*?<([\w-]+:)?svg[\s>/]/is, "svg+xml", readSvg],
];

export interface ImageMetadata extends Metadata {
  format: string;
}

export async function findMetadata(source: ByteSource): Promise<ImageMetadata> {
  const head = latin1(await source.read(0, SNIFFED_BYTES));
  const [, subtype, read] = FORMATS.find(([signature]) => signature.test(head)) ?? [];
  if (!read) {
    throw new ToolError("unsupported_format", "This is not a JPEG, PNG, WebP, AVIF, HEIC, GIF, SVG or TIFF file.");
  }
  return { format: `image/${subtype}`, ...(await read(limitedReader(source))) };
}
