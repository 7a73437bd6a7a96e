-- On LuaJIT, a call through Lua's C API ends a trace, and a call through the FFI does not. So the three reads that a
-- game makes of every actor in every frame go this way. Whatever C answers with NaN goes to the ordinary binding, in a
-- tail call, which keeps this file out of its errors.

---@param metatable table The actors'.
---@param methods table<string, any>
---@param address lightuserdata Of the functions in l_frame_reads.c.
return function(metatable, methods, address)
  local found_ffi, ffi = pcall(require, "ffi")
  local found_jit, jit = pcall(require, "jit")
  local metatable_of = type(debug) == "table" and debug.getmetatable
  -- Without the compiler, the FFI is the slower way.
  if not (found_ffi and found_jit and metatable_of and jit.status()) then return end

  local reads = ffi.cast("void **", address)
  local read_dead = ffi.cast("double (*)(void *)", reads[0])
  local read_health = ffi.cast("double (*)(void *)", reads[1])
  local read_stat = ffi.cast("double (*)(void *, const char *)", reads[2])
  local type, rawget, ordinary_index, ordinary_stat = type, rawget, metatable.__index, methods.stat
  local index

  -- Each world has its own copy of the metatable.
  local function is_actor(value)
    local its = type(value) == "userdata" and metatable_of(value)
    return its and rawget(its, "__index") == index
  end

  function index(actor, key)
    if key == "dead" and is_actor(actor) then
      local dead = read_dead(actor)
      if dead == dead then return dead == 1 end
    elseif key == "health" and is_actor(actor) then
      local health = read_health(actor)
      if health == health then return health end
    end
    return ordinary_index(actor, key)
  end
  metatable.__index = index

  function methods.stat(actor, name)
    if type(name) == "string" and is_actor(actor) then
      local value = read_stat(actor, name)
      if value == value then return value end
    end
    return ordinary_stat(actor, name)
  end
end
