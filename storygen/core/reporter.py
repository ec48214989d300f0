"""How slow work tells its caller what is going on."""


class Reporter:
    """Says nothing. The command line overrides each method to draw on stderr."""

    shows_text = False
    """A reply is streamed only where someone is watching."""

    def text(self, so_far: str) -> None:
        """The story as far as it is written. None of it has been checked."""

    def warn(self, message: str) -> None:
        """One line that the user should read."""

    def status(self, message: str) -> None:
        """What is being waited for now."""

    def download(self, name: str, done: int, total: int) -> None:
        """Bytes fetched so far. The last call has `done == total`."""

    def count(self, message: str, done: int, total: int) -> None:
        """How many of several like things are finished."""


SILENT = Reporter()
