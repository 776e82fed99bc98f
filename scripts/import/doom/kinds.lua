-- What Doom's things look like at rest.

---@class ThingKind
---@field name string
---@field sprite string four letters
---@field frames string a letter each
---@field tics integer how long each frame lasts
---@field glows boolean
---@field hangs? integer its height, if it hangs from the ceiling

-- Each is: number, name, sprite, frames, tics; then * if it glows, or ^HEIGHT if it hangs.
local LIST = [[
  3004 zombie POSS AB 10, 9 shotgunner SPOS AB 10, 65 chaingunner CPOS AB 10, 3001 imp TROO AB 10,
  3002 demon SARG AB 10, 58 spectre SARG AB 10, 3006 lost_soul SKUL AB 10*,
  3005 cacodemon HEAD A 10,
  69 knight BOS2 AB 10, 3003 baron BOSS AB 10, 68 arachnotron BSPI AB 10, 71 elemental PAIN A 10,
  66 revenant SKEL AB 10, 67 mancubus FATT AB 15, 64 archvile VILE AB 10, 7 mastermind SPID AB 10,
  16 cyberdemon CYBR AB 10, 84 guard SSWV AB 10, 72 captive KEEN A 1^72, 88 brain BBRN A 1,

  2005 chainsaw CSAW A 1, 2001 shotgun SHOT A 1, 82 double_shotgun SGN2 A 1, 2002 chaingun MGUN A 1,
  2003 launcher LAUN A 1, 2004 plasma_gun PLAS A 1, 2006 big_gun BFUG A 1, 2007 clip CLIP A 1,
  2048 bullet_box AMMO A 1, 2008 shells SHEL A 1, 2049 shell_box SBOX A 1, 2010 rocket ROCK A 1,
  2046 rocket_box BROK A 1, 2047 cell CELL A 1, 17 cell_pack CELP A 1, 8 backpack BPAK A 1,

  2011 stimpack STIM A 1, 2012 medikit MEDI A 1, 2014 health_bonus BON1 ABCDCB 6,
  2015 armour_bonus BON2 ABCDCB 6, 2018 green_armour ARM1 AB 6, 2019 blue_armour ARM2 AB 6,
  2013 soul_sphere SOUL ABCDCB 6*, 83 mega_sphere MEGA ABCD 6*, 2022 invulnerability PINV ABCD 6*,
  2023 berserk PSTR A 1*, 2024 invisibility PINS ABCD 6*, 2025 suit SUIT A 1*,
  2026 area_map PMAP ABCDCB 6*, 2045 visor PVIS AB 6*, 5 blue_card BKEY AB 10,
  6 yellow_card YKEY AB 10, 13 red_card RKEY AB 10, 40 blue_skull BSKU AB 10,
  39 yellow_skull YSKU AB 10, 38 red_skull RSKU AB 10,

  2035 barrel BAR1 AB 6, 70 burning_barrel FCAN ABC 4*, 2028 lamp COLU A 1*,
  85 tall_lamp TLMP ABCD 4*, 86 short_lamp TLP2 ABCD 4*, 34 candle CAND A 1*,
  35 candelabra CBRA A 1*, 44 blue_torch TBLU ABCD 4*, 45 green_torch TGRN ABCD 4*,
  46 red_torch TRED ABCD 4*, 55 short_blue_torch SMBT ABCD 4*, 56 short_green_torch SMGT ABCD 4*,
  57 short_red_torch SMRT ABCD 4*, 48 tech_pillar ELEC A 1, 30 green_pillar COL1 A 1,
  31 short_green_pillar COL2 A 1, 32 red_pillar COL3 A 1, 33 short_red_pillar COL4 A 1,
  36 heart_pillar COL5 AB 14, 37 skull_pillar COL6 A 1, 41 eye CEYE ABCB 6*,
  42 floating_skulls FSKU ABC 6*, 43 burnt_tree TRE1 A 1, 54 tree TRE2 A 1, 47 stump SMIT A 1,

  25 impaled POL1 A 1, 26 impaled_twitching POL6 AB 7, 27 skull_on_pole POL4 A 1,
  28 skulls_on_pole POL2 A 1, 29 skull_pile POL3 AB 6*, 24 gore POL5 A 1, 79 blood POB1 A 1,
  80 small_blood POB2 A 1, 81 brains BRS1 A 1, 10 remains PLAY W 1, 12 remains PLAY W 1,
  15 dead_player PLAY N 1, 18 dead_zombie POSS L 1, 19 dead_shotgunner SPOS L 1,
  20 dead_imp TROO M 1, 21 dead_demon SARG N 1, 22 dead_cacodemon HEAD L 1,

  49 hanging1 GOR1 ABCB 10^68, 63 hanging1 GOR1 ABCB 10^68, 50 hanging2 GOR2 A 1^84,
  59 hanging2 GOR2 A 1^84, 51 hanging3 GOR3 A 1^84, 61 hanging3 GOR3 A 1^52,
  52 hanging4 GOR4 A 1^68, 60 hanging4 GOR4 A 1^68, 53 hanging5 GOR5 A 1^52,
  62 hanging5 GOR5 A 1^52, 73 torso1 HDB1 A 1^88, 74 torso2 HDB2 A 1^88, 75 torso3 HDB3 A 1^64,
  76 torso4 HDB4 A 1^64, 77 torso5 HDB5 A 1^64, 78 torso6 HDB6 A 1^64,
]]

---@type table<integer, ThingKind>
local kinds = {}
for number, name, sprite, frames, tics, mark in LIST:gmatch("(%d+) (%S+) (%w+) (%u+) (%d+)(.-),") do
  kinds[math.tointeger(number)] = {
    name = name,
    sprite = sprite,
    frames = frames,
    tics = math.tointeger(tics),
    glows = mark == "*",
    hangs = math.tointeger(mark:match("%d+")),
  }
end

return kinds
