---@meta gambeson.repl
-- Made by scripts/generate-api from lua/gambeson/api. Do not edit.

---What `require "gambeson.repl"` returns: the REPL without a terminal, for a game's console. It is for developers, and is no sandbox.
---@class gambeson.ReplModule
local ReplModule = {}

---Makes a console.
---@param options? gambeson.ReplOptions
---@return gambeson.Repl console
function ReplModule.new(options) end

---What the console works on, and how it reaches the outside.
---@class gambeson.ReplOptions
---What `world` means at the prompt; otherwise that global, or a new world.
---@field world? gambeson.World
---The globals of what is typed; otherwise `_G`.
---@field env? table
---Gets all output, `print`'s too, without a last newline. Otherwise it goes to stdout and stderr.
---@field write? fun(text: string, is_error: boolean)
---Whether to use ANSI colours. Default: `false`.
---@field color? boolean
---The same for errors; otherwise as `color`.
---@field error_color? boolean
---The columns to fit. Default: `80`.
---@field width? integer
---Whether edited mods and sheets are reloaded before each line. Default: `false`.
---@field watch? boolean
---Whether to load each pack whose names are still free. Default: `false`.
---@field use_packs? boolean
---Makes the world for `.reset`, which is refused without it.
---@field new_world? fun(): gambeson.World
---Writes for `.save`, and returns true, or nil and a message.
---@field write_file? fun(path: string, bytes: string): boolean?, string?
---Gets each command or whole statement before it runs or is dropped, for the host's history.
---@field remember? fun(input: string)
---Runs each line in place of `xpcall`, so that a host can interrupt it.
---@field xpcall? function

---A console: the host feeds it lines, and shows what it writes.
---@class gambeson.Repl
---True after `.quit`.
---@field done boolean
---The columns to fit.
---@field width integer
---Whether hits are explained, as `.trace` sets it. Default: `true`.
---@field trace boolean
local Repl = {}

---Takes one line or several, and writes what comes of them. It never raises: false means that a line failed.
---@param input string
---@return boolean ok
function Repl:feed(input) end

---"> ", or ">> " in an unfinished statement.
---@return string prompt
function Repl:prompt() end

---What Tab does to the line up to the cursor: a longer line if there is one, the candidates, and those in columns if the user must choose.
---@param line string
---@return string? completed
---@return string[] candidates
---@return string? listing
function Repl:complete(line) end

---Drops an unfinished statement.
function Repl:cancel() end

---Ends the input. An unfinished statement is then an error.
---@return boolean ok
function Repl:finish() end

---Writes the banner.
function Repl:greet() end

return ReplModule
