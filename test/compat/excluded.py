"""Cases that pin a wrong result of the release, which has been corrected.

Each key is a case as compat.py prints it, where * stands for any text, and each value is the
reason. An entry that matches no failing case is an error, so the list cannot go stale.
"""

EXCLUDED: dict[str, str] = {}
