import { z } from "zod";

export const admin = z.strictObject({}).prefault({}).describe("The dashboard.");
export const usage = z.strictObject({}).prefault({}).describe("Counting calls.");
