"""Decks: one Markdown file becomes a page for reveal.js and a PowerPoint file."""
