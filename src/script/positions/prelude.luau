--!native
-- Positions as bytes, and all that can follow one, for the solver. These files are one chunk, loaded when first needed.

local driver = ...
local inner = driver.internals
local context, lent, copy, outcome, set_seed = inner.context, inner.lent, inner.copy, inner.outcome, inner.set_seed
local coroutine, tr = lent.coroutine, lent.tr

local solver = {}

-- The rules and the abstraction that are in use.
local setting = nil

-- Why the present call must fail, as a `kind` and a `text`. A script's own `pcall` cannot lose it.
local obstacle = nil

local function obstruct(kind, text)
	obstacle = obstacle or { kind = kind, text = text or "" }
	error("obstructed", 0)
end
