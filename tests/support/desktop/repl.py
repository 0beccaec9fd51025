"""A terminal chat that adds two numbers. It thinks for a second, and writes a word at a time."""

import re
import time

print("Sums, version 1. Type a question.")
while question := input("\nYou: "):
    time.sleep(1)
    total = sum(map(int, re.findall(r"\d+", question)))
    for word in f"Bot: Adding them up, the answer is {total}.".replace(": ", ":_").split():
        print(word.replace("_", " "), end=" ", flush=True)
        time.sleep(0.1)
    print()
