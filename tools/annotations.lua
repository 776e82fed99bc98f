-- Reads the LuaLS annotations of the engine's scripts.
local assets = require("module.assets")

local annotations = {}

---A run of `---` lines and the line of code under it.
---@class Comment
---@field file string
---@field line integer Of the code.
---@field code string
---@field text string[] The lines before any tag.
---@field tags {tag: string, rest: string}[]

---@param comment Comment
---@param content string One line, without its dashes.
local function add_line(comment, content)
  local tag, rest = content:match("^@(%a+)%s*(.*)")
  local last = comment.tags[#comment.tags]
  if tag or content:find("^|") then
    table.insert(comment.tags, { tag = tag or "|", rest = rest or content:match("^|%s*(.*)") })
  elseif last then
    last.rest = last.rest .. " " .. content
  else
    table.insert(comment.text, content)
  end
end

---Every comment of a script, and every function, even one with no comment.
---@param file string
---@return Comment[]
function annotations.read(file)
  local comments, current, number = {}, nil, 0
  for line in assert(assets.engine:read(file)):gmatch("([^\n]*)\n") do
    number = number + 1
    local content = line:match("^%s*%-%-%-(.*)")
    if content or line:find("^%s*function ") then
      current = current or { file = file, text = {}, tags = {} }
    end
    if current and content then
      add_line(current, content)
    elseif current then
      current.line, current.code = number, line:match("^%s*(.*)")
      comments[#comments + 1], current = current, nil
    end
  end
  return comments
end

---Splits a type, which may hold spaces in brackets or after `:` and `,`, from the prose after it.
---@param text string
---@return string type
---@return string prose
function annotations.split_type(text)
  local depth = 0
  for at, character in text:gmatch("()(.)") do
    if character:find("[({[<]") then
      depth = depth + 1
    elseif character:find("[)}%]>]") then
      depth = depth - 1
    elseif character == " " and depth == 0 and not text:find("^[:,]", at - 1) then
      return text:sub(1, at - 1), (text:sub(at + 1):gsub("^#%s*", ""))
    end
  end
  return text, ""
end

return annotations
