-- Takes pictures with `colonnade shot`.
-- A camera is { x, y, z, yaw, pitch, fov, width, height }.
local lu = require("luaunit")
local support = require("support")
local texture = require("host.texture")

local picture = {}

function picture.options(camera)
  local line = "--at %.17g,%.17g,%.17g --yaw %.17g --pitch %.17g --fov %.17g --size %dx%d"
  local c = camera
  return line:format(c.x, c.y, c.z, c.yaw or 0, c.pitch or 0, c.fov or 90, c.width, c.height)
end

-- Returns the picture as a Texture. `more` is further options, such as "--unlit".
function picture.shoot(target, camera, more)
  local path = support.folder() .. "/shot.png"
  local words = { "shot", target, "-o", path }
  for word in (picture.options(camera) .. " " .. (more or "")):gmatch("%S+") do
    words[#words + 1] = word
  end
  local result = support.colonnade(words)
  lu.assertEquals(result.status, 0, result.err)
  local image = assert(texture.decode(support.read(path)))
  lu.assertEquals({ image:size() }, { camera.width, camera.height })
  return image
end

-- Where a failing test leaves what is worth a look.
function picture.keep(name, contents)
  local folder = support.executable:match("^(.*)/") .. "/failures/" .. name
  support.write(folder, contents)
  return folder
end

picture.SHOWCASE = support.root .. "/levels/showcase.sheet"

-- The showcase's named views, as cameras.
function picture.showcase_views(width, height)
  local problems = require("text.problems").new()
  local sheet = require("level.sheet").read(support.read(picture.SHOWCASE), "showcase", problems)
  lu.assertTrue(#sheet.views > 0)
  for _, view in ipairs(sheet.views) do
    view.width, view.height = width, height
  end
  return sheet.views
end

return picture
