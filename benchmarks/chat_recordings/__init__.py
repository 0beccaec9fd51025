"""Seeded screen recordings of chat pages, rendered by Chromium, with truth read from the page."""
