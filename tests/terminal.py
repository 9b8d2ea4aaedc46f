"""A program in a real pseudo-terminal, and what its screen shows."""

import os
import select
import signal
import struct
import subprocess
import sys
import time

import pyte

KEEPER = [sys.executable, "-m", "keeper_tui"]
PATIENCE = 60  # only bounds a failure: nothing is timed by it


class Terminal:
    def __init__(self, command, size=(120, 36), env=None, before_start=None):
        import fcntl
        import pty
        import termios

        def own_the_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if before_start:
                before_start()

        self._master, slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.resize(*size)
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})},
            start_new_session=True,
            preexec_fn=own_the_terminal,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def resize(self, width, height):
        import fcntl
        import termios

        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
        self.screen.resize(height, width)

    def hang_up(self):
        """What closing the terminal's window does."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def kill(self):
        self.process.send_signal(signal.SIGKILL)

    def send(self, typed):
        """As one burst. Returns when it was sent."""
        sent = time.perf_counter()
        os.write(self._master, typed.replace("⏎", "\r").encode())
        return sent

    def collect(self, quiet, first=None):
        """Output with its times of arrival, until there has been none for `quiet` seconds."""
        chunks = []
        while select.select([self._master], [], [], quiet if chunks or first is None else first)[0]:
            try:
                chunk = os.read(self._master, 1 << 16)
            except OSError:
                break
            if not chunk:
                break
            chunks.append((time.perf_counter(), chunk))
        return chunks

    def feed(self, chunk):
        self.raw += chunk
        self._stream.feed(chunk)

    def drain(self, quiet=0.05):
        for _, chunk in self.collect(quiet):
            self.feed(chunk)

    @property
    def text(self):
        lines = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(line[x].data for x in range(self.screen.columns)) for line in lines)

    def wait_for(self, wanted, gone=False):
        deadline = time.monotonic() + PATIENCE
        while (wanted in self.text) == gone:
            ended = self.process.poll() is not None
            self.drain(0.02)
            if (ended or time.monotonic() > deadline) and (wanted in self.text) == gone:
                raise AssertionError(f"{wanted!r} {'stays on' if gone else 'is not on'} the screen:\n{self.text}")

    def exit_code(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            if self._master is None:
                time.sleep(0.02)
            else:
                self.drain(0.02)
        if self._master is not None:
            self.drain(0.02)
        return self.process.poll()
