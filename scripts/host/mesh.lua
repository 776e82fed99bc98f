---@meta host.mesh

---Meshes made from lists of numbers. `view:mesh` draws them; see docs/meshes.md.
local mesh = {}

---The triangles that share a material. Corners run anticlockwise, seen from the front.
---@class MeshPart
---@field triangles? integer[] three numbers of positions for each, counted from 1
---@field normal_indices? integer[] a normal for each corner, or 0; default: as `triangles`
---@field uv_indices? integer[] the same for `uvs`
---@field colour? integer 0xRRGGBB; default white
---@field texture? Texture shown in place of the colour
---@field glow? number the least light it is shown with
---@field alpha? number 0 to 1

---With no `parts`, the description is itself the one part.
---@class MeshDescription: MeshPart
---@field positions number[] x, y, z of each
---@field normals? number[] x, y, z of each; without them, faces are flat
---@field uvs? number[] u, v of each: 0, 0 is a texture's bottom left and 1, 1 its top right
---@field parts? MeshPart[]

---Where and how a mesh is drawn. The table may be reused.
---@class MeshPlacing
---@field mesh? string|Mesh the name of a file in meshes/, or a mesh
---@field x number
---@field y number
---@field z number
---@field yaw? number the compass bearing of its nose, which is its -z
---@field pitch? number raises its nose
---@field roll? number lowers its right side
---@field forward_x? number where its nose points, in place of the three angles
---@field forward_y? number
---@field forward_z? number
---@field up_x? number roughly where its top then points; default straight up
---@field up_y? number
---@field up_z? number
---@field scale? number
---@field scale_x? number along its own axes, times `scale`; a negative one mirrors
---@field scale_y? number
---@field scale_z? number
---@field pivot_x? number the point of the mesh that lies at x, y, z and that it turns about
---@field pivot_y? number
---@field pivot_z? number
---@field light? number
---@field tint? integer
---@field glow? number
---@field alpha? number
---@field blend? Blend

---@class Mesh
local Mesh = {}

---@param description MeshDescription
---@return Mesh
function mesh.new(description) end

---The least x, y and z of its corners, then the greatest.
---@return number west
---@return number bottom
---@return number north
---@return number east
---@return number top
---@return number south
function Mesh:bounds() end

---How far its farthest corner is from the middle of its bounds. This reads every corner.
---@return number
function Mesh:radius() end

---@return integer triangles
function Mesh:count() end

---Adds it to a view, in full light unless `placing` says otherwise.
---@param array DrawArray
---@param placing MeshPlacing
function Mesh:draw(array, placing) end

return mesh
