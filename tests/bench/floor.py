"""The least that a Textual app can cost: one Static that updates on a key."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    presses = 0

    def compose(self):
        yield Static("presses 0.")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"presses {self.presses}.")


if __name__ == "__main__":
    Floor().run()
