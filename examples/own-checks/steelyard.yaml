# An agent that delivers a file, a check of our own that opens it, and a protocol of our own.
agents:
  example-sorter:
    device: command
    command: ["{python}", sorter.py]
checks:
  is-sorted: {type: python, function: "checks.py:is_sorted"}
datasets:
  sorting:
    path: cases.yaml
protocol: protocol.yaml
