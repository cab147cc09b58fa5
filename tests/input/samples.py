"""What terminals send, and a line that cuts and delays it."""

from khgame.tui.input.reader import STATUS_QUERY

#: Whole sequences that are no key, or a key that does nothing. Each holds a character that would make a move.
NOISE = [
    *(b"\x1b[2^", b"\x1b[6$", b"\x1b[2@", b"\x1b[[A", b"\x1bO2P", b"\x1bN1", b"\x1b[99~", b"\x1b[2A", b"\x1b[1 2q"),
    *(b"\x1b[?62;4c", b"\x1b[>41;371;0c", b"\x1b[?2026;2$y", b"\x1b[4;2$y", b"\x1b[2$y", b"\x1b[?1u", b"\x1b[I"),
    *(b"\x1b[O", b"\x1b[48;24;80;480;640t", b"\x1b[3;2R", b"\x1b[1\x002y", b"\x1b[1\xc3\xa92y"),
    *(b"\x1b]11;rgb:1212/2323/1212\x07", b"\x1b]52;c;MTIz\r12\x1b\\", b"\x1bP>|XTerm(321)\x1b\\", b"\x1bP1\x072\x1b\\"),
    *(b"\x1b_Gi=1;OK\x1b\\", b"\x1b^12\x1b\\", b"\x1bX12\x1b\\", b"\x1b[12\x18", b"\x1b]12\x1a"),
    *(b"\x9b2^", b"\xc2\x9b?62;1c", b"\x9d11;12\x9c", b"\x901$r2\x9c", b"\x8f2P"),
    *(b"\x1b[MC\x84*", b"\x1b[MC12", b"\x1b[67;2;1M", b"\x1b[<35;-1;2M", b"\x1b[<128;70;5M", b"\x1b[<35;1;1M"),
    *(b"\x1b[49;1:3u", b"\x1b[57441;2u", b"\x1b[49;3u", b"\x1b[49;3;49u", b"\x1b[27;5;49~", b"\x1b[9999999u"),
    *(b"\x1b[200~1\r2\x1b[A1\x1b[201~", b"\x1b[201~", b"\xe9\xff", b"\xed\xa0\x80", "й".encode()),
]
#: With nothing to go by but time, these cut after the ESC are Esc and another key.
ALT_KEYS = [b"\x1b1", b"\x1b\r", b"\x1by", b"\x1b.", b"\x1b(1", b"\x1b\x1b[A", b"\x1b\x1b[2^", "\x1bé".encode()]
#: Sequences that never end.
BROKEN = [
    *(b"\x1b[", b"\x1b[1", b"\x1b[1;2", b"\x1b[<0;12", b"\x1b[M1", b"\x1b[[", b"\x1bO", b"\x1b[20", b"\x9b1"),
    *(b"\x1b]11;12", b"\x1bP12", b"\x1b_1", b"\x1b[200~12\r1", b"\x1b[200~1\x1b[20", b"\xe2\x82"),
]
QUITS = [b"\x11", b"\x1b[113;5u", b"\x1b[113;69u", b"\x1b[1081::113;5u", b"\x1b[27;5;113~"]
#: In seconds: on either side of each of the reader's pauses.
DELAYS = (0, 0.02, 0.07, 0.3, 1.5, 60)


class SlowLine:
    """A terminal at the far end of a line, with a clock of its own. Its answers queue behind what it has sent."""

    def __init__(self, answers):
        self.answers, self.now, self.queue = answers, 1000.0, bytearray()
        self.received = ""

    def heard(self, text):
        self.received += text
        if self.answers:
            self.queue += b"\x1b[0n" * text.count(STATUS_QUERY) + b"\x1b[1;1R" * text.count("\x1b[6n")

    def take(self, count):
        data = bytes(self.queue[:count])
        del self.queue[:count]
        return data

    def wait(self, seconds, reader, expire):
        self.now += seconds
        if reader.due is not None and reader.due <= self.now:
            expire()
