"""A repository's address, as people copy it from a browser or from git, and its link to Binder."""

import re
from typing import NamedTuple, Self
from urllib.parse import quote, unquote, urlsplit

from tcnn_tools.lessons import course_lessons

OVER_SSH = re.compile(r"(?:ssh://)?[\w.-]+@([\w.-]+)[:/](?:\d+/)?")
NAME = r"[\w.~+-]+"
ADDRESS = re.compile(rf"(?P<path>{NAME}(?:/{NAME})+?)(?:(?:/-)?/tree/(?P<branch>{NAME}(?:/{NAME})*))?")


class Repository(NamedTuple):
    """`site` is the scheme and the host. With no `branch`, Binder takes the repository's default.

    `over_ssh` is the address as it was given, if that was for SSH, so that git uses the lecturer's key.
    """

    site: str
    path: str
    branch: str = ""
    over_ssh: str = ""

    @classmethod
    def from_url(cls, url: str) -> Self:
        """A user name, a password or a token in the address is dropped, since the link will be public."""
        text = url.strip()
        if "://" not in text or text.startswith("ssh://"):
            text = "https://" + (OVER_SSH.sub(r"\1/", text, count=1))
        parts = urlsplit(text)
        host = parts.netloc.rpartition("@")[2].lower().removeprefix("www.")
        found = ADDRESS.fullmatch(unquote(parts.path).strip("/"))
        is_a_page = found and (
            "/-/" in found["path"] or (host == "github.com" and found["path"].count("/") > 1)
        )
        if (
            not found
            or is_a_page
            or parts.scheme not in ("http", "https")
            or not re.fullmatch(r"[\w-]+(\.[\w-]+)+(:\d+)?", host)
        ):
            raise ValueError("--url must be a repository's address, such as https://github.com/OWNER/NAME")
        return cls(
            f"{parts.scheme}://{host}",
            found["path"].removesuffix(".git"),
            found["branch"] or "",
            url.strip() if OVER_SSH.match(url.strip()) else "",
        )

    @property
    def url(self) -> str:
        return self.over_ssh or f"{self.site}/{self.path}" + (f"/tree/{self.branch}" if self.branch else "")

    @property
    def remote(self) -> str:
        return self.over_ssh or self._public_remote

    @property
    def _public_remote(self) -> str:
        return f"{self.site}/{self.path}.git"

    @property
    def binder_link(self) -> str:
        source = {"github.com": f"gh/{self.path}", "gitlab.com": f"gl/{quote(self.path, safe='')}"}.get(
            urlsplit(self.site).netloc, f"git/{quote(self._public_remote, safe='')}"
        )
        branch = quote(self.branch or "HEAD", safe="")
        return (
            f"https://mybinder.org/v2/{source}/{branch}?urlpath=lab/tree/notebooks/{course_lessons()[0].name}"
        )
