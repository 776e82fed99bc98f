---@meta host.xml

---XML documents as trees of tables.
local xml = {}

---An element. Its child elements are its array items; text between tags is left out.
---@class Element
---@field tag string as typed
---@field attributes table<string, string> by name in lower case
---@field line integer
---@field column integer
---@field [integer] Element

---Parses a document of up to 16 MB, nested up to 128 deep. One with a DOCTYPE is refused, since
---its entities could expand without bound.
---@param bytes string
---@return Element? root
---@return string? why
---@return integer? line
---@return integer? column
function xml.parse(bytes) end

return xml
