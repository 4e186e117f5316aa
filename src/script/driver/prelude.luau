--!native
-- The driver stands between the lab and a script, so that a move crosses from Rust once. These files are one chunk.

-- `chunk` is the script. `context` is shared with the helpers. `lent` has what vm.rs lends.
local chunk, context, globals, lent = ...
local location_of, refill, random, text_code, near_match = lent.location_of, lent.refill, lent.random, lent.text_code, lent.near_match
local coroutine, gcinfo, collect_with_goal = lent.coroutine, lent.gcinfo, lent.collect_with_goal
local ASKS = lent.asks
-- `tr(english, japanese)` gives the one that the user reads. It leaves the VM, so it is for errors and warnings only.
local tr = lent.tr
