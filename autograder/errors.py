"""The one error that the command line shows without a traceback."""


class CourseError(Exception):
    """Something that the user can put right. The message names the cause and the next step."""
