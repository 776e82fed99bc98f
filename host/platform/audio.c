#include "platform/audio.h"

#include "base/memory.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { RATE = 48000, BUFFER_FRAMES = 512 };

// SDL2_mixer brings dozens of libraries with it. Loading it at the first sound spares every other
// launch that wait.
#define LIBRARY "libSDL2_mixer-2.0.so.0"
#define FUNCTIONS(X)                                                                               \
  X(OpenAudio)                                                                                     \
  X(CloseAudio)                                                                                    \
  X(AllocateChannels)                                                                              \
  X(LoadWAV_RW)                                                                                    \
  X(FreeChunk)                                                                                     \
  X(PlayChannelTimed)                                                                              \
  X(SetPanning)                                                                                    \
  X(HaltChannel)                                                                                   \
  X(Playing)                                                                                       \
  X(Pause)                                                                                         \
  X(Resume)                                                                                        \
  X(LoadMUSType_RW)                                                                                \
  X(MusicDuration)                                                                                 \
  X(FadeInMusic)                                                                                   \
  X(HaltMusic)                                                                                     \
  X(FreeMusic)                                                                                     \
  X(VolumeMusic)

#define DECLARE(name) __typeof__(Mix_##name) *(name);
static struct { FUNCTIONS(DECLARE) } mix;

static struct {
  bool open;
  Mix_Music *music;
  char *music_bytes;
  size_t decoded_bytes;
} device;

static bool load_mixer(void) {
  void *library = SDL_LoadObject(LIBRARY);
  bool found = library != NULL;
#define FIND(name) found = found && (*(void **)&mix.name = SDL_LoadFunction(library, "Mix_" #name));
  FUNCTIONS(FIND)
  return found;
}

bool audio_open(void) {
  if (device.open) return true;
  if (!load_mixer() || mix.OpenAudio(RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES) != 0) return false;
  mix.AllocateChannels(AUDIO_VOICES);
  device.open = true;
  return true;
}

void audio_close(void) {
  if (!device.open) return;
  audio_stop_music();
  mix.CloseAudio();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  device.open = false;
}

bool audio_is_open(void) {
  return device.open;
}

const char *audio_error(void) {
  return SDL_GetError();
}

// Naming the format keeps strangers' files away from the mixer's many other decoders.
static Mix_Music *open_stream(const char *bytes, size_t size) {
  bool wav = size >= 12 && !SDL_memcmp(bytes, "RIFF", 4) && !SDL_memcmp(bytes + 8, "WAVE", 4);
  if (!wav && (size < 4 || SDL_memcmp(bytes, "OggS", 4) != 0)) {
    SDL_SetError("it is neither a WAV nor an Ogg Vorbis file");
    return NULL;
  }
  return mix.LoadMUSType_RW(SDL_RWFromConstMem(bytes, (int)size), wav ? MUS_WAV : MUS_OGG, 1);
}

Effect *audio_decode(const char *bytes, size_t size) {
  Mix_Music *stream = open_stream(bytes, size);
  if (!stream) return NULL;
  double seconds = mix.MusicDuration(stream);
  mix.FreeMusic(stream);
  Effect *effect = NULL;
  if (seconds > AUDIO_MAX_EFFECT_SECONDS) {
    SDL_SetError("an effect may last %d seconds; play it as music", AUDIO_MAX_EFFECT_SECONDS);
  } else if (device.decoded_bytes >> 20 >= AUDIO_MAX_DECODED_MB) {
    SDL_SetError("the effects already in use fill their %d MB", AUDIO_MAX_DECODED_MB);
  } else {
    effect = mix.LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
  }
  if (effect) device.decoded_bytes += effect->alen;
  return effect;
}

void audio_free(Effect *effect) {
  if (!effect) return;
  device.decoded_bytes -= effect->alen;
  mix.FreeChunk(effect);
}

void audio_pan(int voice, double left, double right) {
  mix.SetPanning(voice, (Uint8)(left * 255 + 0.5), (Uint8)(right * 255 + 0.5));
}

void audio_play(int voice, Effect *effect, bool loop, double left, double right) {
  mix.HaltChannel(voice); // which forgets the voice's panning, so it comes first
  audio_pan(voice, left, right);
  mix.PlayChannelTimed(voice, effect, loop ? -1 : 0, -1);
}

void audio_stop(int voice) {
  mix.HaltChannel(voice);
}

bool audio_playing(int voice) {
  return mix.Playing(voice) != 0;
}

void audio_pause_effects(bool paused) {
  (paused ? mix.Pause : mix.Resume)(-1);
}

void audio_stop_music(void) {
  mix.HaltMusic();
  if (device.music) mix.FreeMusic(device.music);
  memory_free(device.music_bytes);
  device.music = NULL;
  device.music_bytes = NULL;
}

bool audio_play_music(const char *bytes, size_t size, bool loop, double fade_seconds) {
  char *copy = memory_new(size + 1);
  if (!copy) return SDL_OutOfMemory() == 0;
  SDL_memcpy(copy, bytes, size);
  Mix_Music *music = open_stream(copy, size);
  if (!music) {
    memory_free(copy);
    return false;
  }
  audio_stop_music();
  device.music = music;
  device.music_bytes = copy;
  return mix.FadeInMusic(music, loop ? -1 : 1, (int)(fade_seconds * 1000)) == 0;
}

void audio_music_gain(double gain) {
  mix.VolumeMusic((int)(gain * MIX_MAX_VOLUME + 0.5));
}
