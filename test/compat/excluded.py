"""Cases that pin a wrong result of the release, which has been corrected.

Each key is a case as compat.py prints it, where * stands for any text, and each value is the
reason. An entry that matches no failing case is an error, so the list cannot go stale.
"""

EXCLUDED: dict[str, str] = {
    "save of pinball on *: continues": "the ball no longer feels the joints of the arch",
    "save of race on box2d: continues": "ships touch there, and contacts keep their loads",
    "save of race on chipmunk: continues": "ships touch there, and contacts keep their loads",
    "scene-saves: a_save_has_its_documented_keys": "it expects format 2 to be unknown",
}
