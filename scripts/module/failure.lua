-- Errors that are the user's to mend. The command line prints one as it is, with no traceback.
local failure = {}

---@class Failure
---@field message string
---@field status integer The exit status.
---@field file? string
---@field line? integer
---@field column? integer
---@field source? string The text of that line.
---@field traceback? string
local Failure = {}

---@return string
function Failure:__tostring()
  if not self.file then
    return self.message
  end
  local place = self.line and ("%s:%d:%d"):format(self.file, self.line, self.column or 1)
  local text = ("%s: error: %s"):format(place or self.file, self.message)
  return self.traceback and text .. "\n" .. self.traceback or text
end

---@param fields table A Failure's fields, but for its status.
---@return Failure
function failure.new(fields)
  fields.status = 1
  return setmetatable(fields, Failure)
end

---Stops the command because a file is at fault.
---@param file string
---@param message string
---@param line? integer
---@param column? integer
function failure.at(file, message, line, column)
  error(failure.new({ file = file, message = message, line = line, column = column }))
end

---Stops the command because content or a script is at fault (exit status 1).
---@param message string The whole line to print, such as "FILE: error: what and how to mend".
function failure.raise(message)
  error(failure.new({ message = message }))
end

---Stops the command because its command line is at fault (exit status 2).
---@param message string
function failure.usage(message)
  error(setmetatable({ message = "error: " .. message, status = 2 }, Failure))
end

---As `assert`, for calls that return nil and "PATH: cause".
---@generic T
---@param value T?
---@param why? any
---@return T
function failure.check(value, why)
  if not value then
    failure.raise("error: " .. why)
  end
  return value
end

---@param problem any
---@return boolean
function failure.is(problem)
  return getmetatable(problem) == Failure
end

return failure
