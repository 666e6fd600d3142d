"""Reads a lecture's file without working out its figures and answers."""

from lsqlab.viz.lectures.lecture import LectureFile


def load(path):
    """The file with its keys checked."""
    file = LectureFile(path)
    file.mistakes.report()
    return file.lecture
