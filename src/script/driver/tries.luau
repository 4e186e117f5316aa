-- Moves that a learned player tries, each on a copy of its guess. `TriedMove` in the engine reads what is written.

do
	local GOES_ON, MOVES_AGAIN = -1, -2
	-- Each move is played in this one node.
	local trial = {}
	-- A coroutine that has finished its last move, and so can play another.
	local idle = nil

	local function play_each(play, state, move, rules)
		while true do
			play(state, move, rules)
			play, state, move, rules = coroutine.yield(nil)
		end
	end

	-- It stops at a question. The result is the node after it, and whose turn it is.
	local function try_move(guess, index, seed)
		local seen, game, move = {}, guess.game, guess.moves[index]
		local state = copy(guess.state, seen)
		if type(move) == "table" and not table.isfrozen(move) then
			move = seen[move] or copy(move, seen)
		end
		trial.state = state
		playing, running, answer, context.events = trial, game.play, coroutine.yield, trial.events
		set_seed(seed)
		if ASKS then
			local thread = idle or coroutine.create(play_each)
			idle = nil
			local ok, asked = coroutine.resume(thread, game.play, state, move, guess.rules)
			if not ok then
				error(asked, 0)
			elseif asked then
				return trial, asked
			end
			idle = thread
		else
			game.play(state, move, guess.rules)
		end
		set_seed(-1)
		return trial, if game.turn then enter(game.turn, state, guess.rules) else state.seat
	end

	local function try_answer(guess, index, seed)
		local node = copy_waiting(guess)
		take_step(node, index, numbers_of(seed))
		return node, node.seat
	end

	-- The seats on the seat's side, as a set.
	local function allies_of(node, seat)
		local players = node.rules.players
		local own = node.game.team and driver.team(node, seat)
		local allies = if node.game.cooperative then 2 ^ players - 1 else bit32.lshift(1, seat - 1)
		for other = 1, if own then players else 0 do
			allies = if driver.team(node, other) == own then bit32.bor(allies, 2 ^ (other - 1)) else allies
		end
		return allies
	end

	local function lead_of(node, scores, allies)
		local sign, own, members, best = if node.game.lowest_wins then -1 else 1, 0, 0, nil
		for seat = 1, if scores then node.rules.players else 0 do
			local score = sign * (scores[seat] or 0)
			if bit32.btest(allies, bit32.lshift(1, seat - 1)) then
				own, members = own + score, members + 1
			else
				best = math.max(best or score, score)
			end
		end
		return own / math.max(members, 1) - (best or 0)
	end

	local function share_of(node, allies)
		local winners, sides = driver.winners(node), 1
		for seat = 1, node.rules.players do
			sides += if bit32.btest(winners, bit32.bnot(allies), 2 ^ (seat - 1)) then 1 else 0
		end
		return if not bit32.btest(winners, allies) then 0 elseif node.game.team then 1 / math.min(sides, 2) else 1 / sides
	end

	local function write_tried(start: number, guess, index, seed)
		local seat = guess.seat
		local node, next_seat = (if guess.play then try_answer else try_move)(guess, index, seed)
		set_seed(-1)
		node.seat = next_seat
		local at, _, scores = read_position(start + 2 * SLOT_VALUE_BYTES, observed.plan, node, seat)
		local allies = allies_of(node, seat)
		local status = if not next_seat then share_of(node, allies) elseif next_seat == seat then MOVES_AGAIN else GOES_ON
		write(observation_buffer, write(observation_buffer, start, 0, status), 0, lead_of(node, scores, allies))
		return at
	end

	-- A move may fail on a guess though it is legal, as when it names a card that the guess has put elsewhere.
	function driver.try_moves(node, seed, ...)
		local guess, at = observed.node, 0
		count_moves(select("#", ...))
		-- To guess at a `play` that waits, where cards are hidden too, costs as much as many decisions.
		if node.play and node.game.hide then
			return 0
		elseif node.play then
			guess = copy_waiting(node)
			hide_waiting(guess, node.seat, random(seed, 0))
		end
		trial.game, trial.rules, trial.events = guess.game, guess.rules, table.clone(guess.events)
		for place = 1, select("#", ...) do
			at = write(observation_buffer, at, NEXT_MOVE, 0)
			local ok, after = pcall(write_tried, at, guess, select(place, ...), seed)
			if not ok and type(after) ~= "string" then
				error(after, 0)
			end
			at = if ok then after else at
		end
		set_seed(-1)
		return at
	end
end
