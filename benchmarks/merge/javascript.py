"""The projects in this family."""

from benchmarks.merge.project import Project

PROJECTS: list[Project] = []
