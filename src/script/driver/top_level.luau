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

	local function visit(value, seen, found, upvalues)
		local kind = type(value)
		if kind ~= "table" and kind ~= "function" and kind ~= "buffer" or seen[value] then
			return
		end
		seen[value] = true
		table.insert(found, value)
		if kind == "table" then
			visit(getmetatable(value), seen, found, upvalues)
			for key, inner in next, value do
				visit(key, seen, found, upvalues)
				visit(inner, seen, found, upvalues)
			end
		end
		for index = 1, if kind == "function" then math.huge else 0 do
			local inner, exists = get_upvalue(value, index)
			if not exists then
				break
			end
			table.insert(upvalues, { closure = value, index = index, value = inner })
			visit(inner, seen, found, upvalues)
		end
	end

	-- The tables, functions and buffers of the script's that `root` leads to, and those functions' upvalues.
	function driver.reachable(root)
		local found, upvalues = {}, {}
		visit(root, libraries(), found, upvalues)
		return found, upvalues
	end

	local function keep()
		local run = { game = run_top_level(lent.compile_for_reuse()), globals = {} }
		for name, value in next, globals do
			run.globals[name] = value
		end
		local found, upvalues = driver.reachable({ run.game, run.globals })
		for _, value in found do
			assert(type(value) ~= "buffer", "a buffer cannot be frozen")
			local _ = type(value) ~= "table" or table.isfrozen(value) or table.freeze(value)
		end
		run.upvalues = upvalues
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
