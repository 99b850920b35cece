"""Cuts a report of any format into parts, one for each test."""
