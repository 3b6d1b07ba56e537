"""The one model between all lessons and all writers: plain data, with no file format in it."""
