-- Compares a count of matches with string.gsub's, on seeded random patterns, malformed ones included.
local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

local letters = words("a a a b b B 1 ( ) ] - ^ .")
local pieces = words([=[
  a a b . . %a %A %d %W %l %u %p %s %c %g %x %z %. % [ab] [^a] [a-c] []a] [%d-] [^%]-] [ ] * * + - ? ? ^ $
  ( ) () (a) (.-) (b*) %1 %2 %0 %b() %baa %b %f[a] %f[%W] %f
]=])

local function random_text(parts, most)
  local text = ""
  for _ = 1, math.random(0, most) do
    text = text .. parts[math.random(#parts)]
  end
  return text
end

return function(count_matches)
  math.randomseed(1)
  local matched = 0
  for _ = 1, 100000 do
    local subject, pattern = random_text(letters, 10), random_text(pieces, 5)
    local is_well_formed, _, wanted = pcall(string.gsub, subject, pattern, "")
    local counted = count_matches(subject, pattern)
    assert(not is_well_formed or counted == wanted, ("%q in %q: %d, not %s"):format(pattern, subject, counted, wanted))
    if is_well_formed and wanted > 0 then matched = matched + 1 end
  end
  assert(matched > 10000)
  assert(count_matches("a", ("()"):rep(40)) == 0 and count_matches(("a"):rep(300), ("a?"):rep(300)) == 0)
end
