"""Print the recall, false alarms and scaling of near-duplicate detection.

python benchmarks/near_duplicates.py [accuracy | scaling] [--data FOLDER]
"""

import argparse
import gzip
import json
import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from steelyard.transforms.near_duplicates import near_duplicate_groups

INSTRUCTION = (
    "You are a careful tutor. Read the problem below and reason step by step. Show every "
    "calculation, and end with the final number on a line of its own.\nProblem: "
)
COLD_START = """
import json, sys, time
texts = json.load(sys.stdin)
start = time.perf_counter()
from steelyard.transforms.near_duplicates import near_duplicate_groups
near_duplicate_groups(texts)
print(time.perf_counter() - start)
"""


def report(name, texts, planted):
    """Count the planted pairs found, even and odd apart, and all other links within groups."""
    groups = near_duplicate_groups(texts)
    group_of = {index: number for number, group in enumerate(groups) for index in group}
    found = [one in group_of and group_of[one] == group_of.get(other) for one, other in planted]
    others = sum(len(group) - 1 for group in groups) - sum(found)
    print(
        f"{name:32} found {sum(found[::2])} even + {sum(found[1::2])} odd of {len(planted)}, "
        f"{others} other links"
    )


def edit_lightly(text, rng):
    words, sentences = text.split(), text.split(". ")
    words[rng.randrange(len(words))] = rng.choice(["Priya", "731", "slowly"])
    rng.shuffle(sentences)
    return rng.choice([" ".join(words), ". ".join(sentences), f"It rained on day 9. {text}"])


def accuracy(questions, pairs):
    originals, rephrased = ([pair[key] for pair in pairs] for key in ("original", "rephrased"))
    alone = [(index, len(pairs) + index) for index in range(len(pairs))]
    mixed = [(index, len(questions) + index) for index in range(len(pairs))]
    rng = random.Random(0)
    report("GSM8K as it is", questions, [])
    report("rephrasings alone", originals + rephrased, alone)
    report("rephrasings in GSM8K", questions + rephrased, mixed)
    report(
        "the same, under an instruction", [INSTRUCTION + q for q in questions + rephrased], mixed
    )
    report("light edits in GSM8K", questions + [edit_lightly(q, rng) for q in originals], mixed)
    crowd = questions + generate("English", 200_000, questions)
    far_apart = [(index, len(crowd) + index) for index in range(len(pairs))]
    report("rephrasings in 200,000", crowd + rephrased, far_apart)
    report("light edits in 200,000", crowd + [edit_lightly(q, rng) for q in originals], far_apart)
    files = [
        [*pair, other] for *pair, other in zip(originals, rephrased, questions[::-1], strict=False)
    ]
    results = [near_duplicate_groups(texts) for texts in files]
    wrong = sum(any(2 in group for group in groups) for groups in results)
    found = results.count([[0, 1]])
    print(f"{'files of three cases':32} found {found} of {len(files)}, {wrong} other links")


def generate(kind, count, questions):
    rng = random.Random(0)
    if kind == "template":
        return [f"What is {n // 1000} + {n % 1000}?" for n in rng.sample(range(10**6), count)]
    if kind == "Chinese":
        weights = [1 / rank for rank in range(1, 3001)]
        pool = [chr(0x4E00 + n) for n in rng.choices(range(3000), weights, k=100_000)]
        return ["".join(rng.choices(pool, k=40)) for _ in range(count)]
    if kind == "ten words":
        pool = [f"{letter}oo{letter}" for letter in "bcdfghjklm"]
    else:
        pool = " ".join(questions).split()
    return [" ".join(rng.choices(pool, k=rng.randint(25, 65))) for _ in range(count)]


def measure(kind, count, questions):
    texts = generate(kind, count, questions)
    seconds = []
    for _ in range(2):
        start = time.process_time()
        groups = near_duplicate_groups(texts)
        seconds.append(time.process_time() - start)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return min(seconds), megabytes, sum(map(len, groups))


def scaling(questions):
    cases = json.dumps(generate("English", 5000, questions)).encode()
    command = [sys.executable, "-c", COLD_START]
    cold = min(float(subprocess.check_output(command, input=cases)) for _ in range(5))
    print(f"5,000 cases with imports: {cold:.2f} s")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for kind in ("English", "Chinese", "template", "ten words"):
            small, _, _ = pool.submit(measure, kind, 20_000, questions).result()
            large, megabytes, flagged = pool.submit(measure, kind, 200_000, questions).result()
            print(
                f"{kind:10} 20,000: {small:.2f} s  200,000: {large:.2f} s  "
                f"ratio {large / small:.1f}  {megabytes:.0f} MB  {flagged} flagged"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["accuracy", "scaling"])
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared" / "data")
    options = parser.parse_args()
    with gzip.open(options.data / "gsm8k" / "test.jsonl.gz") as lines:
        questions = [json.loads(line)["question"] for line in lines]
    # Scaling goes first, because a child process inherits its parent's peak memory figure.
    if options.part != "accuracy":
        scaling(questions)
    if options.part != "scaling":
        with (options.data / "dedup-rephrased" / "pairs.jsonl").open("rb") as lines:
            accuracy(questions, [json.loads(line) for line in lines])


if __name__ == "__main__":
    main()
