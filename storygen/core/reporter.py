"""How slow work tells its caller what is going on."""


class Reporter:
    """Says nothing. The command line overrides each method to draw on stderr."""

    def warn(self, message: str) -> None:
        """One line that the user should read."""

    def status(self, message: str) -> None:
        """What is being waited for now."""

    def download(self, name: str, done: int, total: int) -> None:
        """Bytes fetched so far. The last call has `done == total`."""


SILENT = Reporter()
