# One row of the survey's table, from a report.json.
def bound: map(select(.status == "bound")) | length;
def share: if length == 0 then "" else "\(bound) of \(length) (\(1000 * bound / length | floor / 10)%)" end;
def inTemplate: .name | test(">::");

[.declarations[] | select(.kind == "function")] as $functions
| ($functions | map(select(inTemplate | not))) as $plain
| ($plain | map(select(.status == "bound" and .reason != "")) | length) as $equivalent
| ($plain | map(select(.status == "skipped") | .reason)) as $reasons
| ($reasons | map(select(startswith("Its Java signature"))) | length) as $taken
| ($reasons | map(select(startswith("It needs the symbol"))) | length) as $missing
| "\($start) | \($plain | share) | \($equivalent) | \($taken) | \($missing) | \(($reasons | length) - $taken - $missing) | \($functions | map(select(inTemplate)) | share) |"
