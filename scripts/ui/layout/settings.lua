-- Reads the anchors and properties written in one <Frame> into a table of fields, which merging
-- then copies: a later value wins, side by side and layer by layer.
local meshes = require("view.meshes")
local pictures = require("view.layers.pictures")
local properties = require("ui.layout.properties")
local values = require("ui.layout.values")

local settings = {}

---Stands for an anchor or a size that could not be read.
settings.WRONG = {}

local MOST_LAYERS = 8
local SIDE = values.one_of(
  "Top, Bottom, Left or Right",
  { top = "top", bottom = "bottom", left = "left", right = "right" }
)
local FILL = { left = 0, right = 1, top = 0, bottom = 1 }
local ANCHOR_ATTRIBUTES = { side = true, relative = true, pos = true, offset = true }

-- Layouts repeat the same few words and numbers, so each is read once.
local function read(library, element, name, kind, text)
  local known = library.readings[kind] or {}
  local value = known[text] or kind.read(text)
  library.readings[kind], known[text] = known, value
  if value == nil then
    library:report("error", element, "%s is '%s', but must be %s", name, text, kind.wants)
  end
  return value
end

-- An anchor's attribute: nil if it is absent, false if it is wrong.
local function attribute(library, element, name, kind)
  local text, failed = library:value(element, name)
  if text or failed then
    return text and read(library, element, name, kind, text) or false
  end
end

local function stray_attribute(element)
  local stray
  for name in next, element.attributes do
    stray = not ANCHOR_ATTRIBUTES[name] and (not stray or name < stray) and name or stray
  end
  return stray
end

local function read_anchor(library, element, fields)
  local side = attribute(library, element, "side", SIDE)
  local relative = attribute(library, element, "relative", values.name)
  local pos = attribute(library, element, "pos", values.position)
  local offset = attribute(library, element, "offset", values.number)
  local wrong = side == false or relative == false or pos == false or offset == false
  local stray = stray_attribute(element)
  if stray or (pos and side == nil) then
    wrong = true
    local format = "an Anchor takes side, relative, pos and offset, %s"
    library:report("error", element, format, stray and "not " .. stray or "and pos needs a side")
  end
  relative, offset = relative or "$parent", offset or 0
  local cancels = relative:find("^%$[tT][hH][iI][sS][/\\]?$")
  for edge, far in next, FILL do
    if side == edge or not side then
      local shift = (not side and far == 1) and -offset or offset
      local anchor = { relative = relative, pos = pos or far, offset = shift, where = element }
      fields[edge] = wrong and settings.WRONG or not cancels and anchor
    end
  end
end

local function look_up(library, where, keys, reference)
  local found = keys:get(reference)
  if not found then
    local key = reference:gsub("^@+", "")
    local hint = library:hint(key, keys.names)
    library:report("absent", where, "unknown key '%s': no %s has it%s", key, keys.file, hint)
  end
  return found
end

---Follows a texture's key, if it is one, and reports an image that cannot be shown.
---@param library Library
---@param where { shown: string, line: integer?, column: integer? }
---@param name string
---@return string
function settings.texture(library, where, name)
  local path = name:sub(1, 1) ~= "@" and name or look_up(library, where, library.textures, name)
  local why = path and select(2, pictures.get(path))
  if why then
    library:report("absent", where, "%s", why)
  end
  return path or name
end

---Reports a mesh that no module has.
---@param library Library
---@param where { shown: string, line: integer?, column: integer? }
---@param name string
function settings.model(library, where, name)
  local why = meshes.lacks(name)
  if why then
    library:report("absent", where, "%s", why)
  end
end

local function read_property(library, element, property, fields)
  local text, failed = library:value(element, "val", property.places and "error" or "absent")
  local field, value = property.field, nil
  local layer = property.layered and library:value(element, "layer")
  if layer then
    layer = read(library, element, "layer", values.between(0, MOST_LAYERS - 1), layer)
    field = layer and layer >= 1 and ("%s#%d"):format(field, layer // 1) or field
  end
  local path, other = (text or ""):match("^{(.-)[/\\]?@(%a+)}$")
  if path then
    value = { relative = path, from = other, property = property, where = element }
  elseif not text then
    if not failed then
      library:report(
        "error",
        element,
        '%s needs a value: <%s val="..."/>',
        element.tag,
        element.tag
      )
    end
  elseif property.kind == values.text then
    text = text:match("^@%S+$") and look_up(library, element, library.strings, text) or text
    value = values.without_markup(text)
  else
    value = read(library, element, property.name, property.kind, text)
    if value and property.field == "texture" then
      value = settings.texture(library, element, value)
    elseif value and property.field == "model" then
      settings.model(library, element, value)
    end
  end
  if value ~= nil then
    fields[field] = value
  elseif property.places then
    fields[field] = settings.WRONG
  end
end

local KNOWN = { "Anchor", "Frame", "Constant", table.unpack(properties.names) }

---@param library Library
---@param frame Source
---@return table<string, any> fields a cancelled anchor is false
function settings.of(library, frame)
  if not frame.settings then
    local fields = {}
    for _, element in ipairs(frame) do
      if element.key == "anchor" then
        read_anchor(library, element, fields)
      elseif properties.named[element.key] then
        read_property(library, element, properties.named[element.key], fields)
      elseif element.key ~= "frame" and element.key ~= "constant" then
        library:warn_if_misspelt(element, "<%s> is ignored", element.tag, KNOWN)
      end
    end
    frame.settings = fields
  end
  return frame.settings
end

return settings
