# GSM8K's test set against a model served on this machine. Put the set's test.jsonl.gz (from
# github.com/openai/grade-school-math, gzipped or not) beside this file, start the server, and run
#   steelyard run --limit 50
agents:
  smollm2:
    device: openai
    base_url: http://127.0.0.1:8080/v1
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    temperature: 0
    max_tokens: 256
    concurrency: 1
datasets:
  gsm8k:
    path: test.jsonl.gz
    columns: {input: question, target: answer}
    target_pattern: "#### (.+)"
    check: number
