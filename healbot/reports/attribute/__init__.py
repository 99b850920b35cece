"""Attributes a failed part of a report to rules and files."""
