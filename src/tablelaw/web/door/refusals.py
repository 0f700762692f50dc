"""Refusals that have an HTTP status of their own. Any other is a 400."""

from tablelaw.errors import Refusal


class NoLink(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Stale(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
