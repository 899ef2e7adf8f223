"""Sentences with nothing in common, for essays to share."""

HERONS = "Herons wait in the cold shallows until the falling tide uncovers the eel grass."
KILNS = "Brick kilns along the northern road burn rice husks through the whole dry season."
LOOMS = "Weavers in the temple town still dye their silk with indigo and pomegranate rind."
QUESTION = "Explain how the monsoon shaped trade between the coastal villages and the hill markets."
OWN = [
    "My grandmother never trusted a timetable that she had not written out herself.",
    "Nobody in our street could agree about who had first painted the gate blue.",
    "I spent most of that summer repairing a bicycle which was never mine to ride.",
]
