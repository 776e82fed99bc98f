---@meta host.order

---A table's keys in the same order in every run, for the engine alone: numbers, strings and
---booleans, each ascending, then tables by their whole-number `id`, then the rest by address.
---@class host.order
local order = {}

---An iterator over the keys the table has now. It skips any that are removed meanwhile.
---@generic K, V
---@param of table<K, V>
---@param after? any Start past this key.
---@return fun(): K, V
function order.iterator(of, after) end

---The first key and its value.
---@param of table
---@return any key
---@return any value
function order.first(of) end

return order
