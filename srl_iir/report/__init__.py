"""Self-contained HTML: drawings of frames, and the report on one or more systems."""

from srl_iir.report.frames import frames_html, frames_page

__all__ = ["frames_html", "frames_page"]
