-- Errors that are the user's to mend. The command line prints one as it is, with no traceback.
local failure = {}

---@class Failure
---@field message string
---@field status integer The exit status.
local Failure = {
  __tostring = function(self)
    return self.message
  end,
}

---Stops the command because content or a script is at fault (exit status 1).
---@param message string The whole line to print, such as "FILE: error: what and how to mend".
function failure.raise(message)
  error(setmetatable({ message = message, status = 1 }, Failure))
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
