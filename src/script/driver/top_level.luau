-- Runs a script's top level, so that nothing carries over from one game to the next.
--
-- The plain way is to run it again for each game. A block of unattended games reuses one run of it instead. Its tables
-- are then frozen and its variables put back before each game, so a game either starts as it would have, or fails. A
-- block that fails is played again in the plain way.

local function clear_globals()
	for name in next, globals do
		globals[name] = nil
	end
end

local function run_top_level(compiled)
	set_seed(-1)
	clear_globals()
	local game = compiled()
	if type(game) ~= "table" then
		error(tr(
			"a script must end with `return game`, where game is a table",
			"スクリプトの最後は `return game` にしてください（game はテーブルです）"
		), 0)
	end
	return game
end

function driver.declare()
	running, context.events = nil, false
	return run_top_level(chunk)
end

local reused_game
do
	local get_upvalue, set_upvalue = lent.get_upvalue, lent.set_upvalue
	-- The one run's `game`, its `globals`, and its `upvalues`, each with its `closure`, `index` and `value`.
	local kept = nil

	-- The libraries are not the script's, and the helpers must go on changing.
	local function libraries()
		local found = {}
		for _, library in _G do
			found[library] = true
			for _, member in if type(library) == "table" then library else {} do
				found[member] = true
			end
		end
		return found
	end

	local function freeze_all(value, seen, upvalues)
		local kind = type(value)
		assert(kind ~= "buffer", "a buffer cannot be frozen")
		if kind ~= "table" and kind ~= "function" or seen[value] then
			return
		end
		seen[value] = true
		if kind == "table" then
			local _ = table.isfrozen(value) or table.freeze(value)
			freeze_all(getmetatable(value), seen, upvalues)
			for key, inner in next, value do
				freeze_all(key, seen, upvalues)
				freeze_all(inner, seen, upvalues)
			end
			return
		end
		for index = 1, math.huge do
			local inner, exists = get_upvalue(value, index)
			if not exists then
				break
			end
			table.insert(upvalues, { closure = value, index = index, value = inner })
			freeze_all(inner, seen, upvalues)
		end
	end

	local function keep()
		local run = { game = run_top_level(lent.compile_for_reuse()), globals = {}, upvalues = {} }
		for name, value in next, globals do
			run.globals[name] = value
		end
		freeze_all({ run.game, run.globals }, libraries(), run.upvalues)
		return run
	end

	function reused_game()
		running, context.events = nil, false
		kept = kept or keep()
		clear_globals()
		for name, value in next, kept.globals do
			globals[name] = value
		end
		for _, upvalue in ipairs(kept.upvalues) do
			set_upvalue(upvalue.closure, upvalue.index, upvalue.value)
		end
		return kept.game
	end
end
