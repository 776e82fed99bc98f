// host.audio
#include "platform/audio.h"
#include "script/bind.h"

#define EFFECT "Effect"

enum { LONGEST_FADE = 60 };

static void check_open(lua_State *L) {
  if (!audio_is_open()) luaL_error(L, "the audio device is not open");
}

static int check_voice(lua_State *L) {
  check_open(L);
  return bind_integer_in(L, 1, 1, AUDIO_VOICES) - 1;
}

static double check_gain(lua_State *L, int arg) {
  return bind_number_in(L, arg, 0, 1);
}

static int push_outcome(lua_State *L, bool done) {
  if (!done) return bind_failure(L, audio_error());
  lua_pushboolean(L, true);
  return 1;
}

static int api_open(lua_State *L) {
  return push_outcome(L, audio_open());
}

static int api_close(lua_State *L) {
  (void)L;
  audio_close();
  return 0;
}

static int api_decode(lua_State *L) {
  check_open(L);
  size_t size;
  const char *bytes = luaL_checklstring(L, 1, &size);
  Effect **effect = (Effect **)bind_new(L, EFFECT, sizeof(Effect *), 0);
  *effect = audio_decode(bytes, size);
  return *effect ? 1 : bind_failure(L, audio_error());
}

static int collect_effect(lua_State *L) {
  Effect **effect = (Effect **)lua_touserdata(L, 1);
  audio_free(*effect);
  *effect = NULL;
  return 0;
}

static int api_play(lua_State *L) {
  int voice = check_voice(L);
  Effect *effect = *(Effect **)luaL_checkudata(L, 2, EFFECT);
  audio_play(voice, effect, lua_toboolean(L, 3), check_gain(L, 4), check_gain(L, 5));
  return 0;
}

static int api_pan(lua_State *L) {
  audio_pan(check_voice(L), check_gain(L, 2), check_gain(L, 3));
  return 0;
}

static int api_stop(lua_State *L) {
  audio_stop(check_voice(L));
  return 0;
}

static int api_playing(lua_State *L) {
  lua_pushboolean(L, audio_playing(check_voice(L)));
  return 1;
}

static int api_pause_effects(lua_State *L) {
  check_open(L);
  audio_pause_effects(lua_toboolean(L, 1));
  return 0;
}

static int api_play_music(lua_State *L) {
  check_open(L);
  size_t size;
  const char *bytes = luaL_checklstring(L, 1, &size);
  double fade = bind_number_in(L, 3, 0, LONGEST_FADE);
  return push_outcome(L, audio_play_music(bytes, size, lua_toboolean(L, 2), fade));
}

static int api_stop_music(lua_State *L) {
  check_open(L);
  audio_stop_music();
  return 0;
}

static int api_music_gain(lua_State *L) {
  check_open(L);
  audio_music_gain(check_gain(L, 1));
  return 0;
}

int api_open_audio(lua_State *L) {
  static const luaL_Reg no_methods[] = {{NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"open", api_open},
      {"close", api_close},
      {"decode", api_decode},
      {"play", api_play},
      {"pan", api_pan},
      {"stop", api_stop},
      {"playing", api_playing},
      {"pause_effects", api_pause_effects},
      {"play_music", api_play_music},
      {"stop_music", api_stop_music},
      {"music_gain", api_music_gain},
      {NULL, NULL},
  };
  bind_class(L, EFFECT, no_methods, collect_effect);
  luaL_newlib(L, functions);
  bind_set_integer(L, "voices", AUDIO_VOICES);
  return 1;
}
