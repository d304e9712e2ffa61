"""The full-screen board. Only this package imports Textual. Start at `app`."""
