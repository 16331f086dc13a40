"""Makes a FAT32 or exFAT image of a folder. mtools takes minutes over a folder of thousands of
files, and nothing but a kernel fills exFAT, so this writes a fresh volume's clusters itself."""
import os
import struct
import subprocess
from pathlib import Path

SECTOR, CLUSTER, ENTRY = 512, 4096, 32
FIRST_CLUSTER = 2
SIZE = 512 << 20  # The image is sparse.
FOLDER, FILE = 0x10, 0x20
DATE = (2020 - 1980) << 9 | 1 << 5 | 1


def rotating_sum(data, bits):
    total = 0
    for byte in data:
        total = ((total >> 1 | total << bits - 1) + byte) & (1 << bits) - 1
    return total


def pieces(data, size):
    return [data[at:at + size] for at in range(0, len(data), size)]


def clusters_for(size):
    return -(-size // CLUSTER)


class Volume:
    """A subclass sets `heap`, the offset of the first cluster, and `next`, the first free one."""

    def __init__(self, file):
        self.file = file
        self.boot = os.pread(file, SECTOR, 0)

    def offset(self, cluster):
        return self.heap + (cluster - FIRST_CLUSTER) * CLUSTER

    def store(self, data):
        if not data:
            return 0
        first, self.next = self.next, self.next + clusters_for(len(data))
        assert self.offset(self.next) <= SIZE
        os.pwrite(self.file, data, self.offset(first))
        return first


class Fat32(Volume):
    MKFS = "mkfs.vfat", "-F", "32", "-s", str(CLUSTER // SECTOR)

    def fill(self, folder):
        reserved, copies = struct.unpack_from("<HB", self.boot, 14)
        length, _, root, info = struct.unpack_from("<IIIH", self.boot, 36)
        self.heap, self.next, self.chain = (reserved + copies * length) * SECTOR, root + 1, []
        entries = self.entries(folder, 0)
        assert len(entries) <= CLUSTER
        os.pwrite(self.file, entries, self.offset(root))
        for copy in range(copies):
            os.pwrite(self.file, struct.pack(f"<{len(self.chain)}I", *self.chain),
                      (reserved + copy * length) * SECTOR + 4 * (root + 1))
        os.pwrite(self.file, b"\xff" * 8, info * SECTOR + 488)  # The free count is unknown.

    def store(self, data):
        first = super().store(data)
        if first:
            self.chain += [*range(first + 1, self.next), 0x0fffffff]
        return first

    @staticmethod
    def short_entry(name, kind, cluster, size=0):
        return struct.pack("<11sB8xH2xHHI", name, kind, cluster >> 16, DATE, cluster & 0xffff, size)

    @staticmethod
    def long_entries(name, short):
        spelt = name.encode("utf-16-le")
        parts = pieces(spelt + b"\0\0" * (len(spelt) % 26 != 0), 26)
        total, entries = rotating_sum(short, 8), b""
        for number, part in enumerate(parts, 1):
            part = part.ljust(26, b"\xff")
            entries = struct.pack("<B10sBxB12s2x4s", number | 0x40 * (number == len(parts)),
                                  part[:10], 0x0f, total, part[10:22], part[22:]) + entries
        return entries

    def store_folder(self, folder, parent):
        size = ENTRY * (2 + sum(1 + len(pieces(name.encode("utf-16-le"), 26))
                                for name in os.listdir(folder)))
        assert size <= ENTRY << 16, f"FAT32 cannot hold {folder}"
        own = self.store(bytes(size))
        dots = self.short_entry(b".".ljust(11), FOLDER, own)
        dots += self.short_entry(b"..".ljust(11), FOLDER, parent)
        os.pwrite(self.file, dots + self.entries(folder, own), self.offset(own))
        return own

    def entries(self, folder, own):
        entries = []
        for number, path in enumerate(folder.iterdir()):
            short = b"F%07X   " % number
            entries.append(self.long_entries(path.name, short))
            if path.is_dir():
                entries.append(self.short_entry(short, FOLDER, self.store_folder(path, own)))
            else:
                data = path.read_bytes()
                entries.append(self.short_entry(short, FILE, self.store(data), len(data)))
        return b"".join(entries)


class ExFat(Volume):
    MKFS = "mkfs.exfat", "-c", str(CLUSTER)

    def fill(self, folder):
        heap, _, root = struct.unpack_from("<III", self.boot, 88)
        self.heap, self.next = heap * SECTOR, root + 1
        present = [entry for entry in pieces(os.pread(self.file, CLUSTER, self.offset(root)), ENTRY)
                   if entry[0]]
        entries = b"".join(present) + self.entries(folder)
        assert len(entries) <= CLUSTER
        os.pwrite(self.file, entries, self.offset(root))
        bitmap, = (struct.unpack_from("<I", entry, 20)[0] for entry in present if entry[0] == 0x81)
        used = self.next - FIRST_CLUSTER
        bits = ((1 << used) - 1).to_bytes(used // 8 + 1, "little")
        os.pwrite(self.file, bits, self.offset(bitmap))

    def entry_set(self, name, kind, data):
        spelt = name.encode("utf-16-le")
        parts = [b"\xc1\0" + part.ljust(30, b"\0") for part in pieces(spelt, 30)]
        flags = 3 if data else 1  # Its clusters are in one run, so they need no chain.
        rest = struct.pack("<H2x3I12x", kind, *[DATE << 16] * 3) + struct.pack(
            "<BBxBH2xQ4xIQ", 0xc0, flags, len(spelt) // 2,
            rotating_sum(name.upper().encode("utf-16-le"), 16), len(data), self.store(data),
            len(data)) + b"".join(parts)
        start = bytes([0x85, 1 + len(parts)])
        return start + struct.pack("<H", rotating_sum(start + rest, 16)) + rest

    def entries(self, folder):
        entries = []
        for path in folder.iterdir():
            if path.is_dir():
                data = self.entries(path)
                data = data.ljust(max(1, clusters_for(len(data))) * CLUSTER, b"\0")
                entries.append(self.entry_set(path.name, FOLDER, data))
            else:
                entries.append(self.entry_set(path.name, FILE, path.read_bytes()))
        return b"".join(entries)


def make_stick(image, kind, folder):
    """`kind` is "vfat" or "exfat", as mount names them. Returns `image`."""
    volume = {"vfat": Fat32, "exfat": ExFat}[kind]
    with open(image, "w+b") as file:
        file.truncate(SIZE)
        subprocess.run([*volume.MKFS, image], check=True, capture_output=True)
        volume(file.fileno()).fill(Path(folder))
    return image
