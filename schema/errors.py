"""The errors that users see."""


class IsolectError(Exception):
    """A problem that the user can mend. The message names the place, the cause and the way out."""


class LackOfData(IsolectError):
    """The study lacks what an analysis needs. The message reads on from "because"."""
