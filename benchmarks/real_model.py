"""GSM8K cases through `steelyard run` against SmolLM2 in llama.cpp's server, to a report.

    .venv/bin/python -m benchmarks.real_model GSM8K_TEST_FILE WORKSPACE [--limit 50]

It needs `llama-server` on PATH, and downloads the model from Hugging Face on first use.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.real_model import serve_model

EXAMPLE = Path(__file__).parents[1] / "examples" / "gsm8k" / "steelyard.yaml"
FIGURES = """
select count(*) as trials, count(*) filter (status = 'ok') as ok,
    count(*) filter (passed) as passed,
    median(first_token_s) as first_token_s, median(total_s) as total_s,
    sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens
from results where run_id = (select max(run_id) from runs)
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=Path)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--limit", default="50")
    options = parser.parse_args()
    options.workspace.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(options.cases, options.workspace / "test.jsonl.gz")
    steelyard = [sys.executable, "-m", "steelyard", "--workspace", options.workspace]
    with serve_model() as url:
        settings = EXAMPLE.read_text().replace("http://127.0.0.1:8080/v1", url)
        (options.workspace / "steelyard.yaml").write_text(settings)
        subprocess.run([*steelyard, "run", "--limit", options.limit], check=True)
    subprocess.run([*steelyard, "sql", FIGURES], check=True)
