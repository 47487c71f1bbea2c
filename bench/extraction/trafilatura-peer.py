"""Reads a page's HTML from each line of a JSON Lines file, and prints their main texts as one JSON list."""
import json
import sys

import trafilatura

with open(sys.argv[1], encoding="utf-8") as lines:
    json.dump([trafilatura.extract(json.loads(line)) or "" for line in lines], sys.stdout)
