"""Homework: making fair sheets, and marking answers."""
