name: yiheng
version: "1"
description: The execution capability of the YiHeng framework, with equal weights.
tiers: [80, 70]
capabilities:
  execution:
    dimension: core
    definition: Whether the agent gets the work done, and how directly, quickly and cheaply.
indicators:
  task_completion:
    capability: execution
    definition: Share of trials that pass every check.
    method: objective
    source: sql
    sql: passed
    range: [0, 1]
  execution_rationality:
    capability: execution
    definition: How direct the agent's path was, worked out from its steps.
    method: objective
    source: sql
    sql: rationality
    range: [1, 5]
    missing: no actions were traced
    levels:
      5: No redundant step, backtrack or ineffective action
      4: One redundant or ineffective step, or one backtrack of a single step
      3: Two or three such steps, a longer backtrack, or two backtracks
      2: Four or more such steps, three or more backtracks, or a key step made up later
      1: The case failed, or a person had to step in
  first_token_latency:
    capability: execution
    definition: Time from sending the question to the first character of the answer.
    method: objective
    source: sql
    sql: first_token_s
    better: lower
    unit: s
    missing: the start of the answer was not seen
  overall_latency:
    capability: execution
    definition: Time from sending the question to the whole answer.
    method: objective
    source: sql
    sql: total_s
    better: lower
    unit: s
    missing: the trial was not timed
  tokens_consumed:
    capability: execution
    definition: Input and output tokens of one trial. A crash is not thrift, so only ok trials count.
    method: objective
    source: sql
    sql: if(status = 'ok', input_tokens + output_tokens, null)
    better: lower
    unit: tokens
    missing: the agent reported no token counts
  tool_execution:
    capability: execution
    definition: Share of a trial's tool calls that succeed.
    method: objective
    source: sql
    sql: tool_calls_ok / nullif(tool_calls_ok + tool_calls_failed, 0)
    range: [0, 1]
    missing: no tool call with a known outcome was traced
