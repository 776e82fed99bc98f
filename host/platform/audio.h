// Sound: effects decoded once and mixed on a few voices, and one piece of music decoded as it
// plays, both from WAV or Ogg Vorbis bytes. Main thread only. All but `audio_open` and
// `audio_close` need the device open. Functions that can fail leave the cause in `audio_error`.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
  AUDIO_VOICES = 32,
  AUDIO_MAX_EFFECT_SECONDS = 60,
  AUDIO_MAX_DECODED_MB = 256, // of all effects together
};

typedef struct Mix_Chunk Effect;

// False if there is no device, or no SDL2_mixer.
bool audio_open(void);
void audio_close(void);
bool audio_is_open(void);
const char *audio_error(void);

// An effect may outlive the device.
Effect *audio_decode(const char *bytes, size_t size);
void audio_free(Effect *effect);

// Replaces what a voice is playing. Gains are 0 to 1.
void audio_play(int voice, Effect *effect, bool loop, double left, double right);
void audio_pan(int voice, double left, double right);
void audio_stop(int voice);
bool audio_playing(int voice);
void audio_pause_effects(bool paused);

// Replaces the music, copying the bytes. On failure the old music plays on.
bool audio_play_music(const char *bytes, size_t size, bool loop, double fade_seconds);
void audio_stop_music(void);
void audio_music_gain(double gain);
