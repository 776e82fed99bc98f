---@meta host.words

---Splits text into words, for text/tokens.lua.
---@class host.words
local words = {}

---Splits one line on blanks, up to a `#`. Double quotes group words, and inside them a doubled
---quote stands for one. Each list gets an item for each word.
---@param text string
---@param at integer where the line begins
---@param list string[]
---@param columns integer[] counted in characters from 1
---@param numbers (number|false)[] a word's value, if it is a number no larger than `limit`
---@param quoted boolean[]
---@param limit number
---@return integer after where the next line begins
---@return integer count
---@return boolean closed false if the last word's quote runs to the end of the line
function words.split(text, at, list, columns, numbers, quoted, limit) end

return words
