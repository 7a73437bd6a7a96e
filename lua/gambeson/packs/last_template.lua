-- The Last Template: vitals, bone multipliers, hit reactions, falls and skills. Nothing is rounded.

-- Damage types and vitals. Health is the built-in one, with a max of 100.

world:damage_type("bullet", { description = "A gunshot.", impulse = 107 })
world:damage_type("melee", { description = "A blow at close quarters.", impulse = 7770 })
world:damage_type("explosion", { description = "Radial damage. Send it with world:blast." })
world:damage_type("fire", { description = "Flames, and the burning that they leave." })

world:vital("stamina", {
  description = "Drains while sprinting. Set drain_paused to false to start a sprint.",
  max = 200,
  drain = 20,
  drain_paused = true,
})

-- Skeletons.

world:skeleton("mannequin", {
  description = "The Unreal mannequin as the template ships it: foot_r is missing, so it takes plain damage.",
  -- stylua: ignore
  bones = {
    head = 5, neck_01 = 5, neck_02 = 5,
    spine_03 = 2, spine_04 = 2, spine_05 = 2,
    thigh_l = 0.8, thigh_r = 0.8, calf_l = 0.8, calf_r = 0.8,
    clavicle_l = 0.7, clavicle_r = 0.7,
    upperarm_l = 0.5, upperarm_r = 0.5, lowerarm_l = 0.5, lowerarm_r = 0.5,
    Hand_L = 0.4, Hand_R = 0.4, foot_l = 0.4, foot_lr = 0.4, ball_l = 0.4, ball_r = 0.4,
    spine_01 = 1, spine_02 = 1, Pelvis = 1,
  },
  regions = {
    head = { "head" },
    neck = { "neck_01", "neck_02" },
    upper_torso = { "spine_02", "spine_03", "spine_04", "spine_05" },
    lower_torso = { "spine_01", "Pelvis" },
    arm_l = { "clavicle_l", "upperarm_l", "lowerarm_l", "Hand_L" },
    arm_r = { "clavicle_r", "upperarm_r", "lowerarm_r", "Hand_R" },
    leg_l = { "thigh_l", "calf_l", "foot_l", "ball_l" },
    leg_r = { "thigh_r", "calf_r", "foot_r", "ball_r" },
  },
})

world:skeleton("mannequin_fixed", {
  description = "The mannequin with the right foot that its foot_lr was meant to be.",
  extends = "mannequin",
  bones = { foot_r = 0.4 },
})

-- Characters. An empty `reaction` or `fall` takes the defaults.

world:template("player", {
  description = "The player's character, with health and stamina.",
  vitals = { stamina = {} },
  skeleton = "mannequin",
  reaction = {},
  fall = {},
})

world:template("npc", {
  description = "A human that the game controls.",
  skeleton = "mannequin",
  reaction = {},
  fall = {},
})

world:template("zombie", {
  description = "A zombie, which takes damage as a human does.",
  skeleton = "mannequin",
  reaction = {},
  fall = {},
})

world:template("dummy", {
  description = "The ragdoll test target. Falls do not hurt it.",
  skeleton = "mannequin",
  reaction = {},
})

world:template("training_dummy", {
  description = "It has no vitals: it moves when it is hit, and that is all.",
  vitals = { health = false },
  reaction = { impulse_per_damage = 200 },
})

-- Skills are permanent gear, NAME_1 to NAME_3. A level replaces the other levels of its skill.

---@param name string
---@param multiplies string what the factor applies to, for the description
---@param factors number[] by level
---@param fields_for fun(factor: number): table
local function skill(name, multiplies, factors, fields_for)
  for level, factor in ipairs(factors) do
    local fields = fields_for(factor)
    fields.description = ("A skill that multiplies %s by %g."):format(multiplies, factor)
    fields.tags = { "skill", name }
    fields.slot = name
    world:item(name .. "_" .. level, fields)
  end
end

skill("damage_resistance", "the damage taken", { 0.9, 0.8, 0.7 }, function(factor) return { damage_taken = factor } end)

skill("healing_power", "healing", { 1.25, 1.5, 2 }, function(factor) return { healing = factor } end)

skill(
  "stamina_recovery",
  "the stamina added",
  { 1.25, 1.5, 2 },
  function(factor) return { recovery_scale = { stamina = factor } } end
)

skill(
  "sprint_endurance",
  "the drain on stamina",
  { 0.85, 0.7, 0.55 },
  function(factor) return { drain_scale = { stamina = factor } } end
)

-- Effects.

world:effect("burning", {
  description = "Deals 5 fire damage each second for 5 seconds.",
  duration = 5,
  every = 1,
  tick_damage = 5,
  tick_type = "fire",
})
