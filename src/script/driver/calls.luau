-- How the script's functions are called, and what they give is checked.

local chance: buffer = context.chance

local function set_seed(seed)
	buffer.writef64(chance, 0, seed)
	buffer.writef64(chance, 8, 0)
end

-- In bytes. A name becomes part of a column's.
local LONGEST_NAME = 200

local driver = {}
-- The script's function that was entered last, to blame when an error has no line.
local running = nil

-- The node whose `play` was entered last.
local playing = nil

local function fail(culprit, message)
	error(`{location_of(culprit)}: {message}`, 0)
end

-- A value that should have been a number. Text must not pass for one.
local function not_a_number(value)
	local kind = type(value)
	local advice = if kind == "string" and tonumber(value)
		then tr(". Leave out the quotes, or use tonumber", "（引用符を外すか、tonumber を使ってください）")
		else ""
	return if kind == "string" then tr(`the text "{value}"{advice}`, `文字列 "{value}"{advice}`)
		elseif kind == "table" then tr("a table", "テーブル")
		elseif kind == "function" then tr("a function", "関数")
		elseif value ~= value then "NaN"
		else tostring(value)
end

-- Looked up by the English, so that a check which passes never asks for the language.
local JAPANESE_SUBJECTS = {
	["the score of seat %*"] = "%*番手の得点",
	["the team of seat %*"] = "%*番手のチーム",
	["the number of rounds"] = "ラウンド数",
	['the tag "%*"'] = 'タグ "%*" ',
	['the event "%*"'] = 'イベント "%*" ',
	['the metric "%*"'] = '指標 "%*" ',
	['the feature "%*"'] = '特徴量 "%*" ',
}

local function subject_words(what, name)
	return string.format(tr(what, JAPANESE_SUBJECTS[what] or `{what} `), name)
end

local function not_finite(what, name, value)
	local subject, found = subject_words(what, name), not_a_number(value)
	return tr(`{subject} must be a finite number, not {found}`, `{subject}は有限の数にしてください。実際の値: {found}`)
end

-- `what` is a format for `name`, worded only on failure.
local function finite(culprit, what, value, name)
	if type(value) == "boolean" then
		return if value then 1 else 0
	elseif type(value) ~= "number" or value - value ~= 0 then
		fail(culprit, not_finite(what, name, value))
	end
	return value
end

local function enter(script_function, ...)
	running = script_function
	return script_function(...)
end
