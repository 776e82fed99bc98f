-- Which of the engine's materials stands for each Warcraft 3 ground tile. A tile's id is the letter
-- of its tileset and three that say what it is, as in "Lgrs" for Lordaeron's grass.

-- stylua: ignore
local KINDS = {
  meadow = "grs gsb grr crp",
  moss = "grd drg vin lvd lvs hdg pos grt dkt",
  dirt = "drt dro drd dtr drr drh rtd",
  sand = "san dsr dsd ds1",
  crag = "rok rck flr rds lvc lav aby",
  snow = "snw sng snr ice dki bsq",
  cobbles = "cbp stp brk sqd sqt lgb smb rbk",
  flagstone = "rtl btl btb tlb til fsl fst gsq",
  tiles = "wmb bkb",
  stone_dark = "blm dmb",
}

local by_ending = {}
for material, endings in pairs(KINDS) do
  for ending in endings:gmatch("%S+") do
    by_ending[ending] = material
  end
end

---@param id string
---@return string material
return function(id)
  return by_ending[id:sub(2):lower()] or "dirt"
end
