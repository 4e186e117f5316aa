-- `lab.ask`, when moves are made one at a time: `play` runs in a coroutine, which waits at each question.
--
-- A coroutine cannot be copied. So a waiting node keeps its `play`: the node as it was `before`, and the `steps`
-- since. A step is a list of events: a seat's choice, then each use of chance up to the next question. An event
-- is the `number` in [0, 1) that decided it, the `value` that this gave, and the `seat` if one chose.

-- As a seed, it sends every use of chance to `context.steer`.
local STEERED = -2

-- How a question is answered just now: by waiting, or by the unattended loop.
local answer = nil

function context.ask(seat, moves)
	if not ASKS or not playing or running ~= playing.game.play then
		return nil, tr(
			"lab.ask can be used only while `play` runs. To ask before the first turn, begin with a move of its own",
			"lab.ask を使えるのは `play` の実行中だけです。最初の手番より前に尋ねるには、そのための手をゲームの最初に置いてください"
		)
	end
	return answer(seat, moves)
end

-- What a number gives: an item of `list`, a side of a die, whether something of this probability happens, or itself.
local function outcome(number, sides, list, probability)
	if not sides then
		return if probability then number < probability else number
	end
	local side = math.floor(number * sides) + 1
	local item = if list then list[side] else side
	return if type(item) == "table" then words(item, 3) else item
end

-- The step that is being written, and what gives the number of its next event.
local step, source = nil, nil

function context.steer(sides, list, probability)
	local number = source(#step + 1, sides, list, probability)
	table.insert(step, { number = number, value = outcome(number, sides, list, probability) })
	if list and context.on_item then
		context.on_item(list, list[math.floor(number * sides) + 1])
	end
	return number
end

-- Makes a move or answers a question, and goes on to the next of either.
local function take_step(node, index, numbers)
	local number = (index - 0.5) / #node.moves
	step, source = { { number = number, value = outcome(number, #node.moves, node.moves), seat = node.seat } }, numbers
	local is_first = not node.play
	local play = node.play or { before = copy_node(node), steps = {}, thread = coroutine.create(node.game.play) }
	table.insert(play.steps, step)
	play.insights = { earlier = play.insights }

	playing, running, answer, context.events = node, node.game.play, coroutine.yield, node.events
	set_seed(STEERED)
	local ok, seat, moves
	if is_first then
		ok, seat, moves = coroutine.resume(play.thread, node.state, node.moves[index], node.rules)
	else
		ok, seat, moves = coroutine.resume(play.thread, index)
	end
	set_seed(-1)
	if not ok then
		error(seat, 0)
	elseif coroutine.status(play.thread) == "dead" then
		node.play, node.asking = nil, false
		return settle(node)
	end
	node.play, node.asking, node.seat, node.moves = play, true, seat, moves
	return seat, #moves
end

-- Answers the question, and runs `play` to its end under whatever `answer` now is.
local function finish_waiting(node, index)
	local thread = node.play.thread
	node.play = nil
	local ok, problem = coroutine.resume(thread, index)
	if not ok then
		error(problem, 0)
	end
	settle(node)
end

-- The numbers that this seed gives in a game with no questions.
local function numbers_of(seed)
	return function(position)
		return if position == 2 then seed else random(seed, position - 2)
	end
end

-- Takes `steps` again from `node`. `redo` is given each event, or nil past the last, and gives its number this time.
-- The result is false if `play` ends before the question.
local function replay(node, steps, redo)
	for _, events in steps do
		local index = math.floor(redo(events[1], #node.moves, node.moves) * #node.moves) + 1
		take_step(node, index, function(position, ...)
			return redo(events[position], ...)
		end)
		if not node.play then
			return false
		end
	end
	return true
end

local function same_number(event)
	return if event then event.number else 0
end

local function copy_waiting(node)
	local clone = copy_node(node.play.before)
	if not replay(clone, node.play.steps, same_number) or clone.seat ~= node.seat or #clone.moves ~= #node.moves then
		fail(node.game.play, tr(
			"run again from the same state, `play` asked something else. Keep all that changes in the state",
			"同じ状態からやり直すと、`play` が別のことを尋ねました。変化するものはすべて状態に入れてください"
		))
	end
	clone.play.insights = node.play.insights
	return clone
end
