"""Correcting an earlier command after others have acted."""
