"""Saves plain.png, an amber shape on a dark ground, in the other forms that a PNG has."""

import struct
import zlib

from PIL import Image

plain = Image.open("plain.png")
plain.convert("RGBA").save("opaque.png")
plain.quantize(4).save("palette.png", bits=2)

cut = plain.convert("RGBA")
cut.paste((255, 0, 255, 0), (0, 0, 14, 14))
cut.save("cut-corners.png")

for name, color in [("amber-glyph", (255, 176, 0)), ("black-glyph", (0, 0, 0))]:
    glyph = Image.new("RGB", plain.size, color)
    glyph.putalpha(plain.getchannel("R").point(lambda level: 255 * (level > 128)))
    glyph.save(f"{name}.png")


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


# Pillow writes no colour with 16 bits.
for name, picture, color_type in [("deep", plain, 2), ("deep-alpha", cut, 6)]:
    rows = (picture.crop((0, y, picture.width, y + 1)).tobytes() for y in range(picture.height))
    pixels = b"".join(b"\0" + b"".join(bytes([level, level]) for level in row) for row in rows)
    header = struct.pack(">IIBBBBB", *picture.size, 16, color_type, 0, 0, 0)
    with open(f"{name}.png", "wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))
